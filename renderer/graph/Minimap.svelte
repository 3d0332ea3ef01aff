<script lang="ts">
  import { scaleToFit } from '../../shared/graph/layout/geometry.ts';
  import Bitmap from './Bitmap.svelte';
  import type { Camera } from './camera.svelte.ts';
  import type { Picture } from './layouts.ts';

  const { picture, camera }: { picture: Picture; camera: Camera } = $props();

  const scale = $derived(
    scaleToFit(picture.layout, { width: Math.min(150, camera.width / 7), height: Math.min(110, camera.height / 5) }),
  );
  const seen = $derived(camera.visible);

  function steer(event: PointerEvent & { currentTarget: HTMLElement }) {
    if (event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const { left, top } = event.currentTarget.getBoundingClientRect();
    camera.centre([(event.clientX - left) / scale, (event.clientY - top) / scale], camera.transform.k, false);
  }
</script>

<!-- For the pointer alone: with the keyboard the view follows the selection. -->
<div class="minimap" data-minimap aria-hidden="true">
  <div role="presentation" onpointerdown={steer} onpointermove={steer}>
    <Bitmap {picture} {scale} resolution={2 * scale} detailed={false} />
    <span
      style:translate="{seen.x * scale}px {seen.y * scale}px"
      style:width="{seen.width * scale}px"
      style:height="{seen.height * scale}px"
    ></span>
  </div>
</div>

<style>
  .minimap {
    position: absolute;
    right: 10px;
    bottom: 48px;
    padding: 6px;
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
  }

  [role='presentation'] {
    position: relative;
    cursor: crosshair;
    touch-action: none;
  }

  span {
    position: absolute;
    top: 0;
    left: 0;
    border: 1px solid var(--accent);
    border-radius: 2px;
    background: color-mix(in srgb, var(--accent) 10%, transparent);
  }
</style>
