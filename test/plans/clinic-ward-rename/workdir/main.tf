locals {
  wards = { children = "floor-1-east", surgery = "floor-2-west" }
}

resource "terraform_data" "records" {
  for_each         = local.wards
  triggers_replace = each.value

  lifecycle {
    prevent_destroy = true
  }
}
