module "terrace" {
  source   = "./modules/terrace"
  for_each = toset(["upper", "lower"])
  pump     = null_resource.pump.id
}

resource "null_resource" "pump" {
  triggers = { for name, terrace in module.terrace : name => terrace.valve }
}
