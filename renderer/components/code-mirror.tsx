import { json } from '@codemirror/lang-json';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { unifiedMergeView } from '@codemirror/merge';
import { EditorState, type Extension } from '@codemirror/state';
import { Decoration, EditorView, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { hcl } from 'codemirror-lang-hcl';
import { useEffect, useRef, type ReactElement } from 'react';
import { changesByLine } from './line-diff';
import { styleNonce } from './style-nonce';

const colours = HighlightStyle.define([
  { tag: tags.comment, color: 'var(--code-comment)' },
  { tag: tags.string, color: 'var(--code-string)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--code-literal)' },
  { tag: [tags.keyword, tags.typeName, tags.definitionKeyword], color: 'var(--code-keyword)' },
  { tag: [tags.propertyName, tags.definition(tags.variableName)], color: 'var(--code-name)' },
]);

const look = EditorView.theme({
  '&': { height: '100%', fontSize: '12px' },
  '.cm-scroller': {
    fontFamily: 'var(--fontFamilyMonospace)',
    lineHeight: '1.6',
    fontVariantLigatures: 'none',
  },
  '.cm-gutters': {
    background: 'var(--colorNeutralBackground1)',
    color: 'var(--colorNeutralForeground4)',
    border: 'none',
  },
  '.cm-lineNumbers .cm-gutterElement': { padding: '0 8px 0 12px' },
  '&.cm-merge-b .cm-changedLine': { background: 'var(--diff-added)' },
  '.cm-marked': { background: 'var(--colorBrandBackground2)' },
  '.cm-deletedChunk': { background: 'var(--diff-removed)' },
  '.cm-collapsedLines:before, .cm-collapsedLines:after': { display: 'none' },
  '.cm-collapsedLines.cm-collapsedLines': {
    background: 'var(--colorNeutralBackground3)',
    color: 'var(--colorNeutralForeground3)',
  },
});

interface Props {
  readonly label: string;
  /** Its ending chooses the highlighting. */
  readonly fileName: string;
  readonly text: string;
  /** With it, the view is a diff. */
  readonly before?: string | null;
  /** Where in the text to scroll to, each time that it changes. */
  readonly offset?: number | undefined;
  /** Whether that line stands out. */
  readonly isMarked?: boolean;
}

function extensionsFor({ label, fileName, before }: Omit<Props, 'text'>): Extension {
  return [
    EditorView.cspNonce.of(styleNonce),
    EditorState.readOnly.of(true),
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    lineNumbers(),
    look,
    syntaxHighlighting(colours),
    fileName.endsWith('.json')
      ? json()
      : /\.(tf|tofu|tfvars|hcl)$/.test(fileName)
        ? hcl()
        : EditorView.lineWrapping,
    typeof before === 'string'
      ? unifiedMergeView({
          original: before,
          mergeControls: false,
          collapseUnchanged: { margin: 4 },
          diffConfig: { override: changesByLine },
        })
      : [],
  ];
}

function marking(line: number): Extension {
  return EditorView.decorations.of(({ state: { doc } }) =>
    Decoration.set(Decoration.line({ class: 'cm-marked' }).range(doc.line(Math.min(line, doc.lines)).from)),
  );
}

export function CodeMirror({ label, fileName, text, before, offset, isMarked }: Props): ReactElement {
  const line = offset === undefined ? undefined : text.slice(0, offset).split('\n').length;
  const marked = isMarked ? line : undefined;
  const parent = useRef<HTMLDivElement>(null);
  const scrolled = useRef({ top: 0, left: 0 });
  useEffect(() => {
    if (!parent.current) return undefined;
    const view = new EditorView({
      parent: parent.current,
      doc: text,
      extensions: [extensionsFor({ label, fileName, before }), marked === undefined ? [] : marking(marked)],
    });
    // The text changes with every keystroke, and the reader should not lose their place.
    view.scrollDOM.scrollTo(scrolled.current);
    return () => {
      scrolled.current = { top: view.scrollDOM.scrollTop, left: view.scrollDOM.scrollLeft };
      view.destroy();
    };
  }, [label, fileName, text, before, marked]);
  useEffect(() => {
    const view = parent.current && EditorView.findFromDOM(parent.current);
    if (!view || line === undefined) return;
    const { from } = view.state.doc.line(Math.min(line, view.state.doc.lines));
    view.dispatch({ effects: EditorView.scrollIntoView(from, { y: 'start', yMargin: 40 }) });
  }, [line]);
  return <div ref={parent} className="code-view" />;
}
