// Finds the links in a notice.

const LINK = /(https?:\/\/[^\s<>"]*[^\s<>".,;:!?)\]'’”»])/i;

/** Text at the even places and links at the odd ones. Punctuation after a link is no part of it. */
export const splitAtLinks = (text: string) => text.split(LINK);
