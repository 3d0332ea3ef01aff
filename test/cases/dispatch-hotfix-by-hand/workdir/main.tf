resource "kubernetes_namespace_v1" "this" {
  metadata {
    name = "dispatch"
  }
}

locals {
  namespace = kubernetes_namespace_v1.this.metadata[0].name
}

resource "kubernetes_config_map_v1" "router" {
  metadata {
    name      = "router"
    namespace = local.namespace
  }

  data = { batch = var.batch, level = "info" }
}

resource "kubernetes_config_map_v1" "sandbox" {
  metadata {
    name      = "sandbox"
    namespace = local.namespace
  }

  data = { level = "debug", trace = "on" }
}
