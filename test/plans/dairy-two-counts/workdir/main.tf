resource "terraform_data" "herd" {}

resource "terraform_data" "churn" {
  count = terraform_data.herd.id == "" ? 0 : 1
}

resource "terraform_data" "van" {}

resource "terraform_data" "round" {
  for_each = { (terraform_data.van.id) = "morning" }
}
