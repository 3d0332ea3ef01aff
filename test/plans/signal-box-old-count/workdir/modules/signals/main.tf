variable "levers" {
  type = "list"
}

variable "box" {}

resource "null_resource" "signal" {
  count = "${length(var.levers)}"

  triggers {
    box = "${var.box}"
  }
}
