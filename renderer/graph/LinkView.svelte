<svelte:options namespace="svg" />

<script lang="ts">
  import { curveOf, linkShapes } from '../../shared/graph/drawing/links.ts';
  import type { Link } from '../../shared/graph/graph.ts';
  import type { Route } from '../../shared/graph/layout/geometry.ts';
  import { formatRef } from '../../shared/model/ref.ts';
  import { pressable } from './pressable.ts';
  import Shapes from './Shapes.svelte';

  interface Props {
    link: Link;
    route: Route;
    name: string;
    lit: boolean;
    /** How far along the drawing it starts, from 0 to 1. */
    progress: number;
    onpress(): void;
  }

  const { link, route, name, lit, progress, onpress }: Props = $props();
</script>

<g
  class={['edge', `look-${link.look}`, { lit }]}
  data-look={link.look}
  data-from={formatRef(link.from)}
  data-to={formatRef(link.to)}
  style:--progress={progress}
  {...pressable(name, onpress)}
>
  <title>{name}</title>
  <path class="reach" d={curveOf(route)} />
  <Shapes shapes={linkShapes(link.look, route)} />
</g>

<style>
  .reach {
    fill: none;
    stroke: transparent;
    stroke-width: 14;
  }

  .edge:hover .reach {
    stroke: color-mix(in srgb, var(--line) 16%, transparent);
  }

  /* At the planned stage each unknown runs along its edges once, upstream first. */
  @media (prefers-reduced-motion: no-preference) {
    :global(.animated[data-stage='planned']) .look-unknown > :global(.line) {
      animation: spread 1s calc(var(--progress) * 1s) ease-in-out;
    }
  }

  @keyframes spread {
    50% {
      stroke-width: 2.5;
    }

    to {
      stroke-dashoffset: -60;
    }
  }
</style>
