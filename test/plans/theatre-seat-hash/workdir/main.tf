resource "terraform_data" "hall" {}

locals {
  stamp = bcrypt("matinee")
}

resource "terraform_data" "seat" {
  count = length(local.stamp) > 10 ? 2 : 0
  input = terraform_data.hall.id
}
