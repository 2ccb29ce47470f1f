#include "editor_user.h"

pp_vec at(int x, int y) { return camera_pixel(&now()->camera, (pp_vec){PP_FIX(x), PP_FIX(y)}); }

pp_vec on(pp_node_id node)
{
    const editor *e = now();
    assert_int_equal(pp_paths_node(e->map, node).id, node);
    return camera_pixel(&e->camera, pp_paths_node(e->map, node).position);
}
