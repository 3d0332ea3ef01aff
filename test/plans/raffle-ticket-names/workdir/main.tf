resource "random_pet" "prize" {}

locals {
  draws = { for day in ["sat", "sun"] : "${day}-${substr(uuid(), 0, 4)}" => random_pet.prize.id }
}

resource "null_resource" "draw" {
  for_each = local.draws
  triggers = { prize = each.value }
}
