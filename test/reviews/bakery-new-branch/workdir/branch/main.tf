variable "name" {}
variable "ovens" {}
variable "flour" {}
variable "menu" {}

resource "random_id" "code" {
  byte_length = 2
}

resource "terraform_data" "oven" {
  count = var.ovens
  input = "${var.name}-${count.index}"
}

resource "terraform_data" "order" {
  input = { flour_kg = var.flour, branch = random_id.code.hex }
}

resource "terraform_data" "board" {
  triggers_replace = sha1("${var.name}/${var.menu}")
}

output "code" {
  value = random_id.code.hex
}
