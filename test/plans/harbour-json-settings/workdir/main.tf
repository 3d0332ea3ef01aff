resource "terraform_data" "radar" {}

module "settings" {
  source   = "./modules/settings"
  document = jsonencode({ piers = { east = terraform_data.radar.id, west = "none" } })
}
