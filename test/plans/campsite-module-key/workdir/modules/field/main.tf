variable "name" {}

resource "terraform_data" "bookings" {
  input = var.name

  lifecycle {
    prevent_destroy = true
  }
}
