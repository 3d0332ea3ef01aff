module "field" {
  source   = "./modules/field"
  for_each = toset(["meadow"])
  name     = each.key
}
