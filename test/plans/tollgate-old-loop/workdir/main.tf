module "booth" {
  source = "./modules/post"
  peer   = module.barrier.id
}

module "barrier" {
  source = "./modules/post"
  peer   = module.booth.id
}
