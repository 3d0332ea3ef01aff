variable "berth" {}
variable "ledger" {}

resource "terraform_data" "ramp" {
  input = "${var.berth}/${var.ledger}"
}
