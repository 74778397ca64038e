import { webDarkTheme, webLightTheme, type Theme } from '@fluentui/react-components';
import { useEffect, useSyncExternalStore } from 'react';
import { useUi } from '../store/ui';

const systemDark = window.matchMedia('(prefers-color-scheme: dark)');

const dense: Partial<Theme> = {
  fontFamilyBase: "'Segoe UI', -apple-system, Inter, system-ui, sans-serif",
  fontFamilyMonospace: "'Cascadia Mono', Consolas, Menlo, 'JetBrains Mono', monospace",
  fontSizeBase300: '13px',
};
const themes = { light: { ...webLightTheme, ...dense }, dark: { ...webDarkTheme, ...dense } };

function onSystemChange(notify: () => void): () => void {
  systemDark.addEventListener('change', notify);
  return () => systemDark.removeEventListener('change', notify);
}

export function useTheme(): Theme {
  const chosen = useUi(({ session }) => session?.theme ?? 'system');
  const isSystemDark = useSyncExternalStore(onSystemChange, () => systemDark.matches);
  const scheme = chosen === 'system' ? (isSystemDark ? 'dark' : 'light') : chosen;
  // Native pickers, scroll bars and the code colours follow this.
  useEffect(() => document.documentElement.setAttribute('data-scheme', scheme), [scheme]);
  return themes[scheme];
}
