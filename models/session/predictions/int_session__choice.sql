{{ method_choice('session', "'covisitation'") }}
