terraform {
  required_providers {
    local = { source = "registry.terraform.io/hashicorp/local" }
  }
}

variable "name" {}
variable "operator" {}

resource "local_file" "sign" {
  filename = "out/${var.name}.txt"
  content  = "Pier ${var.name}"
}

resource "terraform_data" "gate" {
  input = { pier = var.name, sign = local_file.sign.id }
}
