variable "heated" {}

resource "random_id" "boiler" {
  count       = var.heated ? 1 : 0
  byte_length = 4

  lifecycle {
    prevent_destroy = true
  }
}
