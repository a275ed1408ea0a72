// evenlight: automatic white balance for photos in mixed light.
#pragma once

#include "evenlight/batch.h"
#include "evenlight/controls.h"
#include "evenlight/corrector.h"
#include "evenlight/error.h"
#include "evenlight/estimator.h"
#include "evenlight/eval.h"
#include "evenlight/image.h"
#include "evenlight/light.h"
#include "evenlight/light_file.h"
#include "evenlight/match.h"
#include "evenlight/photo.h"
#include "evenlight/preview.h"
#include "evenlight/version.h"
#include "evenlight/video.h"
