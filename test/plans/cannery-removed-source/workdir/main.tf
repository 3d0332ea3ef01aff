resource "terraform_data" "label" {
  triggers_replace = "new"
}

resource "terraform_data" "tin" {
  triggers_replace = ["new", terraform_data.label.id]
}

resource "terraform_data" "line" {
  triggers_replace = ["new", "own"]

  lifecycle {
    create_before_destroy = true
  }
}
