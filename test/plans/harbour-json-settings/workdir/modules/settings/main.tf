variable "document" {
  type = string
}

resource "terraform_data" "pier" {
  for_each = jsondecode(var.document).piers
  input    = each.value
}
