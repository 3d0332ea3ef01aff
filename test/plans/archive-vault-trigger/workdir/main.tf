variable "revision" {}

resource "terraform_data" "marker" {
  input = var.revision
}

resource "terraform_data" "vault" {
  input = "deeds"

  lifecycle {
    prevent_destroy      = true
    replace_triggered_by = [terraform_data.marker]
  }
}
