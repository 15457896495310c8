import { useEffect, type ReactElement } from 'react';
import { NavLink, useLocation, useParams } from 'react-router-dom';
import { MANUAL_PAGES, resolveManualLink } from '../features/public/manual-pages';
import { Markdown } from '../features/public/markdown';
import styles from '../features/public/reading.module.css';
import { SiteFrame } from '../features/public/site-frame';

const ABSENT = '# Page Not Found\n\nThe manual has no such page. [Start at its overview](/manual).';

export default function ManualPage(): ReactElement {
  const { topic } = useParams();
  const { hash } = useLocation();
  const page = MANUAL_PAGES.find(({ path }) => path === (topic ? `/manual/${topic}` : '/manual'));
  useEffect(() => {
    if (page && hash) document.getElementById(hash.slice(1))?.scrollIntoView();
  }, [page, hash]);

  return (
    // The key starts each page at its top.
    <SiteFrame key={topic} title={page ? `${page.title} · Manual` : 'Manual'}>
      <div className={styles.manual}>
        <nav aria-label="Manual">
          {MANUAL_PAGES.map(({ path, title }) => (
            <NavLink key={path} to={path} end>
              {title}
            </NavLink>
          ))}
        </nav>
        <Markdown
          text={page?.text ?? ABSENT}
          resolve={page && ((link) => resolveManualLink(page, link))}
        />
      </div>
    </SiteFrame>
  );
}
