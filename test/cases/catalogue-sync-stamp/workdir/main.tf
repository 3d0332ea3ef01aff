resource "kubernetes_namespace_v1" "this" {
  metadata {
    name = "catalogue"
  }
}

locals {
  namespace = kubernetes_namespace_v1.this.metadata[0].name
}

locals {
  audit = { "example.com/synced" = timestamp() }
}

resource "kubernetes_config_map_v1" "feeds" {
  metadata {
    name        = "feeds"
    namespace   = local.namespace
    annotations = local.audit
  }

  data = { interval = "15m" }
}

resource "kubernetes_deployment_v1" "sync" {
  wait_for_rollout = false

  metadata {
    name      = "sync"
    namespace = local.namespace
  }

  spec {

    selector {
      match_labels = { app = "sync" }
    }

    template {
      metadata {
        labels      = { app = "sync" }
        annotations = { feeds = kubernetes_config_map_v1.feeds.metadata[0].resource_version }
      }

      spec {
        container {
          name  = "sync"
          image = "images.example.com/sync:${var.release}"

        }
      }
    }
  }
}
