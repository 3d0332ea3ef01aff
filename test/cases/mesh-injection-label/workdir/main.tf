resource "kubernetes_namespace_v1" "this" {
  metadata {
    name = "orders"
  }
}

locals {
  namespace = kubernetes_namespace_v1.this.metadata[0].name
}
