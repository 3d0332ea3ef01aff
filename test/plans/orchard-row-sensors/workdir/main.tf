resource "terraform_data" "gateway" {}
resource "terraform_data" "battery" {}

locals {
  uplinks = compact(["barn", terraform_data.gateway.id])
}

resource "terraform_data" "sensor" {
  count = length(local.uplinks)
  input = [local.uplinks[count.index], terraform_data.battery.id]
}
