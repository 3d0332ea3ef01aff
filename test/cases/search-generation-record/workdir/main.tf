resource "kubernetes_namespace_v1" "this" {
  metadata {
    name = "search"
  }
}

locals {
  namespace = kubernetes_namespace_v1.this.metadata[0].name
}

resource "kubernetes_deployment_v1" "indexer" {
  wait_for_rollout = false

  metadata {
    name      = "indexer"
    namespace = local.namespace
  }

  spec {

    selector {
      match_labels = { app = "indexer" }
    }

    template {
      metadata {
        labels      = { app = "indexer" }
        annotations = {}
      }

      spec {
        container {
          name  = "indexer"
          image = "images.example.com/indexer:${var.release}"

        }
      }
    }
  }
}

resource "kubernetes_config_map_v1" "rollouts" {
  metadata {
    name      = "rollouts"
    namespace = local.namespace
  }

  data = {
    release    = var.release
    generation = one(kubernetes_deployment_v1.indexer.metadata).generation
  }
}
