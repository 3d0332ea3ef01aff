variable "boats" {}

resource "terraform_data" "mooring" {
  count = length(var.boats)
  input = var.boats[count.index]

  lifecycle {
    prevent_destroy = true
  }
}
