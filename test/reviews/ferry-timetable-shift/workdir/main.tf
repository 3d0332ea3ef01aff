variable "piers" {
  default = ["central", "east", "north", "west"]
}

variable "operator" {
  default = "Blue Line"
}

module "pier" {
  source = "./pier"
  count  = length(var.piers)

  name     = var.piers[count.index]
  operator = var.operator
}

resource "null_resource" "publish" {
  triggers = { at = timestamp() }
}

resource "terraform_data" "cache" {
  input = null_resource.publish.id
}

resource "terraform_data" "tickets" {
  input = { seller = var.operator, fare = 5 }
}
