/** @type {Record<string, { method: string, path: string, reply: string }>} */
export const OPERATIONS: Record<string, {
    method: string;
    path: string;
    reply: string;
}>;
