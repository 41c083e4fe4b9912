export class Live {
    /** @param {Http} http @param {Follower} follower @param {FollowOptions} options */
    constructor(http: Http, follower: Follower, options: FollowOptions);
    reconnect(): void;
    /** Until the follower is closed, or nothing more can come. */
    run(): Promise<void>;
    #private;
}
import type { Http } from "./http.js";
import type { Follower } from "./follower.js";
import type { FollowOptions } from "./follower.js";
