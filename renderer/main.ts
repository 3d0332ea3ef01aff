import { mount } from 'svelte';
import './theme.css';
import './base.css';
import App from './App.svelte';
import { restoreTheme } from './session/theme.ts';

restoreTheme();
mount(App, { target: document.body });
