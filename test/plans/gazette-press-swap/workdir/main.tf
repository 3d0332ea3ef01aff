variable "edition" {
  default = 2
}

resource "terraform_data" "template" {
  triggers_replace = var.edition
}

resource "terraform_data" "press" {
  triggers_replace = [var.edition, "own"]

  lifecycle {
    create_before_destroy = true
  }
}
