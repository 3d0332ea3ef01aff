variable "surface" {}

resource "terraform_data" "yard" {
  input = var.surface
}
