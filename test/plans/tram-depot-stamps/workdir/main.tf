locals {
  today = formatdate("YYYY-MM-DD", timestamp())
}

resource "terraform_data" "roster" {
  for_each = toset([for depot in ["east", "west"] : "${depot}-${local.today}"])
  input    = each.key
}
