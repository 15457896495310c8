import { queryKey, useClient } from '@parapet/api-client/react';
import {
  api,
  NO_SITE_TEXTS,
  type LegalPage,
  type LegalPageId,
  type SiteTexts,
} from '@parapet/core';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';

// No push reaches a public page, so each visit to one asks again.
const EACH_VISIT = { staleTime: 0 };

/** Until they load, and if they cannot, a page makes no claims and its forms still work. */
export function useSiteTexts(): SiteTexts {
  const client = useClient();
  const { data } = useQuery({
    queryKey: queryKey(api.siteTexts.get),
    queryFn: () => client.call(api.siteTexts.get),
    ...EACH_VISIT,
  });
  return data ?? NO_SITE_TEXTS;
}

export function useLegalPage(id: LegalPageId): UseQueryResult<LegalPage> {
  const client = useClient();
  return useQuery({
    queryKey: queryKey(api.legalPages.get, id),
    queryFn: () => client.call(api.legalPages.get, { params: { id } }),
    ...EACH_VISIT,
  });
}
