#include "ai.h"

enum { CALM, WARNING, ATTACKING };
enum { STROLL_EFFORT = 15, SIGHT_HEIGHT = 44, CHASE_SLACK = 48, LONGEST_MOOD = 30000 };

typedef struct {
    int who;
    Mind *mind;
    const ZombieKind *kind;
    pp_vec to_hero;
    bool hero_lives;
    pp_bus *bus;
    const Stage *stage;
} Thought;

void ai_subscribe(pp_bus *bus)
{
    pp_bus_subscribe(bus, READER_AI, TYPE(BLOCKED) | TYPE(LANDED) | TYPE(ENTERED));
}

static void set_mood(Mind *mind, int mood)
{
    mind->mood = (int16_t)mood;
    mind->ticks = 0;
}

static void run(const Thought *thought, int effort, bool careful)
{
    send_wish(thought->bus, WANTS_TO_RUN,
              (Wish){thought->who, effort * thought->mind->direction, careful});
}

static void face_hero(const Thought *thought)
{
    if (thought->to_hero.x)
        thought->mind->direction = (int16_t)pp_sign(thought->to_hero.x);
}

static bool hero_is_within(const Thought *thought, int width, int height)
{
    return thought->hero_lives && pp_abs(thought->to_hero.x) <= width &&
           pp_abs(thought->to_hero.y) <= height;
}

/* Every attack is announced, so that the player has time to answer it. */
static void warn(const Thought *thought, MessageType type)
{
    face_hero(thought);
    set_mood(thought->mind, WARNING);
    run(thought, 1, true);
    send_news(thought->bus, type, news_of(thought->stage, thought->who, 0, 0));
}

static void chase(const Thought *thought)
{
    Mind *mind = thought->mind;
    const int sight = thought->kind->sight;
    if (mind->mood == CALM && hero_is_within(thought, sight, SIGHT_HEIGHT)) {
        warn(thought, NOTICED);
    } else if (mind->mood == CALM) {
        run(thought, STROLL_EFFORT, true);
    } else if (mind->mood == WARNING) {
        if (mind->ticks >= thought->kind->warning_ticks)
            set_mood(mind, ATTACKING);
    } else {
        face_hero(thought);
        run(thought, 100, true);
        if (!hero_is_within(thought, sight + CHASE_SLACK, SCENE_HEIGHT))
            set_mood(mind, CALM);
    }
}

static void leap(const Thought *thought)
{
    Mind *mind = thought->mind;
    const Wish wish = {.who = thought->who};
    if (mind->mood == CALM && mind->ticks >= thought->kind->rest_ticks &&
        hero_is_within(thought, thought->kind->sight, SCENE_HEIGHT)) {
        warn(thought, CROUCHED);
    } else if (mind->mood == WARNING && mind->ticks >= thought->kind->warning_ticks) {
        set_mood(mind, ATTACKING);
        send_wish(thought->bus, WANTS_TO_JUMP, wish);
    }
    if (mind->mood == ATTACKING) {
        run(thought, 100, false);
        send_wish(thought->bus, WANTS_TO_RISE, wish);
    }
}

static void hear(Ai *ai, const Stage *stage, pp_bus *bus)
{
    Message message;
    for (int type; receive(bus, READER_AI, &type, &message);) {
        Mind *mind = &ai->minds[message.news.who];
        if (type == ENTERED)
            *ai = (Ai){0};
        else if (type == BLOCKED && mind->mood == CALM)
            mind->direction = (int16_t)-message.news.value;
        else if (type == LANDED && mind->mood == ATTACKING &&
                 kind_of(stage, message.news.who)->behavior == BEHAVIOR_LEAP)
            set_mood(mind, CALM);
    }
}

void ai_tick(Ai *ai, const Stage *stage, pp_bus *bus)
{
    hear(ai, stage, bus);
    const Entity *hero = &stage->world->entities[HERO];
    for (int who = HERO + 1; who < stage->world->entity_count; who++) {
        const Entity *self = &stage->world->entities[who];
        if (self->condition != ALIVE)
            continue;
        const Thought thought = {.who = who,
                                 .mind = &ai->minds[who],
                                 .kind = kind_of(stage, who),
                                 .to_hero = {hero->x - self->x, hero->y - self->y},
                                 .hero_lives = hero->condition == ALIVE,
                                 .bus = bus,
                                 .stage = stage};
        if (!thought.mind->direction)
            thought.mind->direction = thought.to_hero.x > 0 ? 1 : -1;
        thought.mind->ticks += thought.mind->ticks < LONGEST_MOOD;
        if (thought.kind->behavior == BEHAVIOR_CHASE)
            chase(&thought);
        else if (thought.kind->behavior == BEHAVIOR_LEAP)
            leap(&thought);
        else
            run(&thought, 100, true);
    }
}
