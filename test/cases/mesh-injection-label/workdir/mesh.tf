resource "kubernetes_labels" "injection" {
  api_version = "v1"
  kind        = "Namespace"

  metadata {
    name = "orders"
  }

  labels = { "mesh-injection" = "enabled" }
}
