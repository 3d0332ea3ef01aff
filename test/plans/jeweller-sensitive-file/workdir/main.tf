data "local_sensitive_file" "stock" {
  filename = "${path.module}/stock.tftpl"
}

resource "random_pet" "case" {}

locals {
  stock = jsondecode(data.local_sensitive_file.stock.content)
}

resource "terraform_data" "tray" {
  for_each = local.stock
  input    = [each.value, random_pet.case.id]
}
