resource "random_uuid" "token" {}

module "depot" {
  source   = "./modules/depot"
  for_each = { north = { token = random_uuid.token.result }, south = {} }
  settings = each.value
}
