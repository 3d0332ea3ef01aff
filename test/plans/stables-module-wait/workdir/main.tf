module "yard" {
  source  = "./modules/yard"
  surface = "sand"
}

module "stalls" {
  source     = "./modules/stalls"
  list       = "${path.root}/stalls.tftpl"
  depends_on = [module.yard]
}
