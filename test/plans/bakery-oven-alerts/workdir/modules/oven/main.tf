variable "pager" {
  type    = string
  default = ""
}

resource "terraform_data" "probe" {}

resource "terraform_data" "alert" {
  count = var.pager == "" ? 0 : 1
  input = { pager = var.pager, probe = terraform_data.probe.id }
}
