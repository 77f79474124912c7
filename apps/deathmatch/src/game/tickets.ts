const KEY = 'coldsnap.ticket.1';

/** Kept for this tab alone, so that a reload returns as the same player and another tab does not. */
export function saveTicket(link: string, ticket: string): void {
  try {
    sessionStorage.setItem(KEY, `${ticket} ${link}`);
  } catch {
    // Storage is blocked: a reload then joins as somebody new.
  }
}

export function findTicket(link: string): string | undefined {
  try {
    const [ticket, saved] = sessionStorage.getItem(KEY)?.split(' ') ?? [];
    return saved === link ? ticket : undefined;
  } catch {
    return undefined;
  }
}
