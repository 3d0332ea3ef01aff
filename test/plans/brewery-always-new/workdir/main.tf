resource "terraform_data" "batch" {
  triggers_replace = timestamp()
}

resource "terraform_data" "cask" {
  for_each = toset([terraform_data.batch.id])
  input    = each.key
}
