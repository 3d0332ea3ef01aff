resource "terraform_data" "shelter" {}

locals {
  route = { name = "7", stops = { market = terraform_data.shelter.id, school = "pole" } }
}

resource "terraform_data" "sign" {
  for_each = try(local.route.stops, {})
  input    = each.value
}
