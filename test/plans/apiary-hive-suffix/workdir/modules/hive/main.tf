variable "name" {}
variable "keeper" {}

resource "terraform_data" "frames" {
  triggers_replace = var.name
  input            = var.keeper

  lifecycle {
    prevent_destroy = true
  }
}
