/* For a platform without workers, where a plugin's crash ends the launcher too. */
#ifndef SESSION_SESSION_RESCUE_H
#define SESSION_SESSION_RESCUE_H

/* Saves what the ticks before the crash stored, if that was still waiting for its turn. */
void session_rescue_stored(void);

#endif
