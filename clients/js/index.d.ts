export type * from "./spec.js";
export type { FeedOptions } from "./types/feed.js";
export type { Change, Emote, Follower, FollowOptions } from "./types/follower.js";
export type { ConnectionState } from "./types/http.js";
export * from "./types/index.js";
export type { LudoOptions } from "./types/ludo.js";
export type { SearchOptions } from "./types/search.js";
export type { Storage } from "./types/storage.js";
