resource "terraform_data" "db" {
  for_each = { production = "a", staging = "b" }
  input = each.value
  lifecycle {
    prevent_destroy = true
  }
}
