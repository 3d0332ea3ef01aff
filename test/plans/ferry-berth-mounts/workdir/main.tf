resource "terraform_data" "north" {}
resource "terraform_data" "south" {}
resource "terraform_data" "ledger" {}

module "gangway" {
  source   = "./modules/gangway"
  for_each = toset([terraform_data.north.id, "spare"])
  berth    = each.key
  ledger   = terraform_data.ledger.id
}
