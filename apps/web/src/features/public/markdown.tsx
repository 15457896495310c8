import type { ReactElement, ReactNode } from 'react';
import ReactMarkdown, { defaultUrlTransform, type Components } from 'react-markdown';
import { Link } from 'react-router-dom';
import rehypeSlug from 'rehype-slug';
import remarkGfm from 'remark-gfm';
import styles from './markdown.module.css';

function Anchor({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  if (!href) return children;
  if (/^\/(?![/\\])/.test(href)) return <Link to={href}>{children}</Link>;
  return (
    <a href={href} rel="noreferrer">
      {children}
    </a>
  );
}

// What scrolls sideways must be within the keyboard's reach.
const COMPONENTS: Components = {
  a: Anchor,
  img: ({ src, alt }) => (src?.startsWith('/assets/') ? <img src={src} alt={alt} /> : alt),
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
  table: ({ children }) => (
    <div className={styles.table} tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
};

interface MarkdownProps {
  text: string;
  /** Where a link or an image leads. The empty string leaves only its words. */
  resolve?: (url: string) => string;
}

/** HTML in the text stays text, and only the console's own images are loaded. */
export function Markdown({ text, resolve = (url) => url }: MarkdownProps): ReactElement {
  return (
    <div className={styles.markdown}>
      <ReactMarkdown
        remarkPlugins={[remarkGfm]}
        rehypePlugins={[rehypeSlug]}
        components={COMPONENTS}
        urlTransform={(url) => defaultUrlTransform(resolve(url))}
      >
        {text}
      </ReactMarkdown>
    </div>
  );
}
