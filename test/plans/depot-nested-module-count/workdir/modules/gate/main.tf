variable "yard" {}

resource "null_resource" "gate" {
  triggers = { yard = var.yard }
}
