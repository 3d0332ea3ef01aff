variable "tags" {}
variable "name" {}
variable "reach" {
  default = 35
}

resource "terraform_data" "arm" {
  input = { name = var.name, reach = var.reach, tags = var.tags }
}

resource "terraform_data" "cab" {
  input = { name = var.name, seats = 2 }
}

