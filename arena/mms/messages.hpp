#pragma once

#include "arena/mms/v1/mms.pb.h"

namespace arena::games::mms {

namespace v1 = ::arena::mms::v1;

}  // namespace arena::games::mms
