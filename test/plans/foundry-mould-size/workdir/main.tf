variable "moulds" {
  default = 4
}

resource "random_string" "batch" {
  length = var.moulds * var.moulds

  lifecycle {
    prevent_destroy = true
  }
}
