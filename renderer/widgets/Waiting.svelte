<script lang="ts"></script>

<p class="muted" role="status">Working…</p>

<style>
  /* Most answers come before this would be seen. */
  p {
    margin: auto;
    padding: 20px;
    animation: appear 0s 0.4s backwards;
  }

  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
